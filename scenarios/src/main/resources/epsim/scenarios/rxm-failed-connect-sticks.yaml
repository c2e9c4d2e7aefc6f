# A peer dies after its socket has taken the request for a connection. tcp reports an error other than a refusal, which
# rxm only logged. The connection stayed in the state of connecting, so every later send got -FI_EAGAIN, although the
# peer was back.
format: 1
title: A connection that fails half-way is never tried again
provider: rxm
version: 1.14.0
without-fixes: [rxm-failed-connect-resets]
seeds: 100
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, result: [ok, EAGAIN]}
  - poll: cq
  - peer-restarts: remote
  - repeat: {times: 3, steps: [{sleep: 150ms}, {poll: cq}]}
  - send: {endpoint: ep, to: remote}
expect:
  - kind: hang
    unless-fixed: rxm-failed-connect-resets
