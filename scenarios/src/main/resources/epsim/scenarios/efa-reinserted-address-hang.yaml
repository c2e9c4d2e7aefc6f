# A peer sends its handshake once. fi_av_remove forgets that it came, and the peer is not told. After the address is
# inserted again, a long send holds its data back until a handshake that never comes. The real peer would not even
# send its CTS, since the message ids start again at 0 and it takes the request for a duplicate.
format: 1
title: A long send never completes after its address was removed and inserted again
status: unconfirmed
provider: efa
version: latest
seeds: 20
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: first, endpoint: ep, to: remote, size: 128KiB}
  - wait: first
  - remove-address: {av: ep, peer: remote}
  - insert-address: {av: ep, peer: remote}
  - send: {name: second, endpoint: ep, to: remote, size: 128KiB}
  - wait: second
expect:
  - kind: hang
    stack: [poll_loop]
