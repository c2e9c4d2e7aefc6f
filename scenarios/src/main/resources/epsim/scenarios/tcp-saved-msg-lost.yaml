# A tagged message that comes before its receive is saved. When the sender exits, the end of the connection throws the
# saved messages away, and the receive that is posted later never completes. The fix came before 1.18.0 was released.
format: 1
title: A message is lost when its sender exits before the receive is posted
provider: tcp
version: 1.18.0
without-fixes: [tcp-saved-msg-lost]
seeds: 100
peers:
  child:
    steps:
      - wait: greeted
      - send: {to: ep, tag: 7}
      - peer-dies: child
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  parent:
    - send: {name: greeting, endpoint: ep, to: child, tag: 1}
    - wait: greeting
    - signal: greeted
    - poll: {cq: cq, until: child}
    - repeat: {times: 2, steps: [{poll: cq}]}
    - receive: {name: reply, endpoint: ep, tag: 7}
    - wait: reply
expect:
  - kind: hang
    unless-fixed: tcp-saved-msg-lost
