# FI_MULTI_RECV is set when the count of a buffer's slices falls to zero. A buffer that no message has used has no
# such count, so its error entry lacks the flag.
format: 1
title: A cancelled multi-receive buffer that was never used is not reported as released
provider: tcp
version: 2.0.0
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - multi-receive: {name: pool, endpoint: ep, size: 4KiB}
  - cancel: pool
  - wait: pool
expect:
  - kind: hang
    unless-fixed: tcp-cancel-releases-buffer
