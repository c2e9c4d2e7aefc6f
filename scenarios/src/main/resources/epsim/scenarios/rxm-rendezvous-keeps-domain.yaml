# A long send registers its memory with tcp's domain until the peer has read it and answered. Closing the endpoint
# drops the send and leaves the region, so the domain can never be closed. A long receive does the same.
# Seen on 1.17.0 and 2.6.0.
format: 1
title: Closing an endpoint in the middle of a long send leaves its domain busy for ever
provider: rxm
status: confirmed
seeds: 50
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, size: 256KiB}
  - close: ep
  - close: cq
  - close: dom
expect:
  - kind: assertion
    stack: [check_result]
    message: fi_close(dom) returned EBUSY
    unless-fixed: close-ends-rendezvous
