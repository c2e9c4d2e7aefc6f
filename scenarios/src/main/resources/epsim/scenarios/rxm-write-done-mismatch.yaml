# With FI_OFI_RXM_USE_RNDV_WRITE, the sender of a long message writes it and then says that it is done. rxm found the
# receive by the message's id alone, and two senders use the same ids. So one sender's notice completed the other's
# receive, whose bytes had not all come.
format: 1
title: One sender's notice completes the long receive of another
provider: rxm
version: 2.1.0
seeds: 200
settings: {rendezvous-write: true}
peers:
  left:
    steps:
      - send: {to: ep, size: 256KiB}
  right:
    steps:
      - send: {to: ep, size: 256KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: both, endpoint: ep, size: 256KiB, count: 2}
  - wait: both
expect:
  - kind: contract
    message: rule D2
    unless-fixed: rxm-write-done-matches-sender
