# FI_MULTI_RECV comes with the message that got the last slice of the buffer. A longer message in an earlier slice may
# still be arriving.
format: 1
title: A multi-receive buffer is released while a message is still filling it
provider: tcp
version: 1.18.2
seeds: 300
peers:
  left:
    steps:
      - wait: posted
      - send: {to: ep, size: 4KiB}
  right:
    steps:
      - wait: left
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: left}
  - send: {endpoint: ep, to: right}
  - buffer: {name: memory, size: 4160}
  - multi-receive: {name: pool, endpoint: ep, buffer: memory, size: 4160}
  - signal: posted
  - wait: pool
  - free: memory
  - poll: cq
expect:
  - kind: use-after-free
    stack: [xnet_recv_msg_data]
    unless-fixed: tcp-last-slice-releases
