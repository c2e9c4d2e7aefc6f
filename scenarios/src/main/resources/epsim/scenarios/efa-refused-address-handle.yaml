# 2.4.0 handles a failure of ibv_create_ah only if the device is out of room. After any other it queries the NULL
# handle.
format: 1
title: The device refuses the handle of an address
provider: efa
version: 2.4.0
seeds: 10
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - address-handle-fails
  - insert-address: {av: ep, peer: remote}
expect:
  - kind: null-dereference
    stack: [efa_ah_alloc, fi_av_insert]
    unless-fixed: 3f1f66b77
