# Since 2.5.0, smr_av_close empties the map before it asks whether an endpoint is still bound.
format: 1
title: A refused close of an AV unmaps its peers
provider: shm
status: confirmed
seeds: 5
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - send: {endpoint: ep, to: remote}
  - close: {object: av, result: EBUSY}
  - send: {endpoint: ep, to: remote}
expect:
  - kind: null-dereference
    stack: [smr_generic_sendmsg]
    unless-fixed: shm-busy-av-keeps-peers
