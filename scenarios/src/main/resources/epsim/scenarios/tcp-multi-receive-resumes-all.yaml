# A message without a receive stalls its connection. A new receive resumes only the first such connection, although a
# multi-receive buffer has room for the others too.
format: 1
title: A multi-receive buffer takes only one of two waiting messages
provider: tcp
version: 1.18.0
seeds: 20
peers:
  left:
    steps:
      - send: {to: ep}
  right:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat: {times: 6, steps: [{sleep: 200ms}, {poll: cq}]}
  - multi-receive: {name: pool, endpoint: ep, size: 128}
  - wait: pool
expect:
  - kind: hang
    unless-fixed: tcp-multi-receive-resumes-all
