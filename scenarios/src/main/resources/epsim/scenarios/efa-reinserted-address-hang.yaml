# fi_av_remove forgets the ids of the messages so far, and that the peer's one handshake has come. The peer is not told.
# After the address is inserted again, the ids start again at 0, and the peer drops the request as a duplicate. A long
# send with a fresh id would get its CTS, and then hold its data back for a handshake that never comes.
format: 1
title: A long send never completes after its address was removed and inserted again
status: confirmed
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
    unless-fixed: reinsert-resumes-peer
