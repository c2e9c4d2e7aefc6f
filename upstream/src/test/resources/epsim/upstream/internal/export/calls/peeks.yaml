format: 1
title: Each kind of peek and claim
provider: rxm
peers:
  remote:
    steps:
      - wait: known
      - send: {to: ep, tag: 1, size: 100, count: 3}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - signal: known
  - receive: {name: last, endpoint: ep, tag: 2}
  - wait: {for: last, result: ok}
  - peek: {name: look, endpoint: ep, tag: 1}
  - wait: {for: look, result: ok}
  - peek: {name: taken, endpoint: ep, tag: 1, then: claim}
  - claim: {peek: taken, size: 100}
  - wait: {for: taken, result: ok}
  - peek: {name: dropped, endpoint: ep, tag: 1, then: claim}
  - claim: {peek: dropped, discard: true}
  - wait: {for: dropped, result: ok}
  - peek: {name: unread, endpoint: ep, tag: 1, then: discard}
  - wait: {for: unread, result: ok}
  - peek: {name: none, endpoint: ep, tag: 1, then: claim}
  - claim: none
  - wait: {for: none, result: ENOMSG}
  - wait: {for: ep, result: ok}
