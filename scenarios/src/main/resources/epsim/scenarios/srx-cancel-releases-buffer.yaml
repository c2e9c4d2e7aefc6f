# The error entry of a cancelled multi-receive buffer lacks FI_MULTI_RECV, which is the application's only sign that
# the buffer is its own again.
format: 1
title: A cancelled multi-receive buffer is never reported as released
provider: rxm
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
    unless-fixed: srx-cancel-releases-buffer
