format: 1
title: Peek, claim and discard find saved messages, and those of a sender that has no address
provider: tcp
peers:
  known:
    steps:
      - wait: inserted
      - send: {to: ep, tag: 1, count: 3}
  stranger:
    steps:
      - send: {to: ep, tag: 2, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: known}
  - signal: inserted
  - repeat: {times: 6, steps: [{sleep: 1s}, {poll: cq}]}
  - peek: {name: look, endpoint: ep, tag: 1}
  - peek: {name: saved, endpoint: ep, tag: 1, from: known, then: claim}
  - peek: {name: dropped, endpoint: ep, tag: 1, then: discard}
  - receive: {name: third, endpoint: ep, tag: 1}
  - wait: {for: [look, saved, dropped, third], result: ok}
  - peek: {name: none, endpoint: ep, tag: 1}
  - wait: {for: none, result: ENOMSG}
  - claim: saved
  - peek: {name: stalled, endpoint: ep, tag: 2, then: claim}
  - claim: {peek: stalled, discard: true}
  - receive: {name: behind, endpoint: ep, tag: 2}
  - wait: {for: [saved, stalled, behind], result: ok}
