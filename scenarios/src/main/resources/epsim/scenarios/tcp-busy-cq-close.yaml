# tcpx_cq_close destroys the CQ's pool of transfers before it looks whether an endpoint is still bound. The close is
# refused, as it must be, but the pool is gone, and the second close destroys it again. tcpx never got a fix; the code
# that replaced it in 1.18.0 has no pool in the CQ. Seen on 1.17.0.
format: 1
title: A CQ close that is refused has already destroyed the CQ's pool
provider: tcp
version: 1.17.0
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: {object: cq, result: EBUSY}
  - close: ep
  - close: cq
expect:
  - kind: use-after-free
    stack: [ofi_bufpool_destroy, tcpx_cq_close]
    unless-fixed: busy-close-changes-nothing
