# A discard receives the message into a buffer of its own. If the message is still being saved, its entry goes on with
# that buffer, but xnet_recv_saved frees the buffer together with the discard's entry.
format: 1
title: Discarding a message that is still arriving writes the rest to freed memory
provider: tcp
status: confirmed
seeds: 100
peers:
  remote:
    steps:
      - wait: greeted
      - send: {to: ep, tag: 7, size: 4KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
  - signal: greeted
  - wait: remote
  - poll: cq
  - peek: {name: unwanted, endpoint: ep, tag: 7, then: discard}
  - wait: unwanted
expect:
  - kind: use-after-free
    stack: [xnet_recv_msg_data, xnet_progress_rx]
    unless-fixed: discard-keeps-buffer
