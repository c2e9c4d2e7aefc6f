# Two sub-domains with copies of one AV, and a third endpoint that joins the first through its CQ.
format: 1
provider: tcp
peers: [one, two]
setup:
  - domain: {name: dom, threading: completion}
  - av: {name: av, domain: dom}
  - cq: {name: left-cq, domain: dom}
  - cq: {name: right-cq, domain: dom}
  - endpoint: {name: left, domain: dom, cq: left-cq, av: av}
  - endpoint: {name: right, domain: dom, cq: right-cq, av: av}
  - endpoint: {name: connected, domain: dom, cq: left-cq, type: msg, result: EINVAL}
  - insert-address: {av: av, peer: one}
  - insert-address: {av: av, peer: two}
  - remove-address: {av: av, peer: one}
  - endpoint: {name: late, domain: dom, cq: left-cq, av: av}
  - insert-address: {av: av, peer: one}
  - close: {object: left-cq, result: EBUSY}
threads:
  first:
    - send: {endpoint: left, to: one, name: early}
    - send: {endpoint: late, to: two, name: later}
    - wait: {for: early, result: ok}
    - wait: {for: later, result: ok}
  second:
    - send: {endpoint: right, to: two, size: 128KiB, name: long}
    - wait: {for: long, result: ok}
