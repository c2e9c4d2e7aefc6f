# 0fb02def3 added a retry for a name that is taken, and dropped the return for every other error.
format: 1
title: Enable goes on after it has failed to make the region
provider: shm
status: confirmed
seeds: 5
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - allocation-fails
  - enable: ep
expect:
  - kind: null-dereference
    stack: [smr_ep_ctrl]
    unless-fixed: shm-enable-checks-region
