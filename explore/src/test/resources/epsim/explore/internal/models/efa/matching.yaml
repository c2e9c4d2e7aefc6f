# Tags and sources pick the receive, a short buffer truncates, and close discards what is left.
format: 1
provider: efa
peers:
  first:
    steps:
      - send: {to: ep, size: 200, tag: 1}
      - send: {to: ep, size: 100, tag: 2}
      - send: {to: ep, size: 200KiB, tag: 3}
  second:
    steps:
      - send: {to: ep, size: 200KiB, tag: 2}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  receiver:
    - maybe: [{poll: {cq: cq}}, {sleep: 1s}, {poll: {cq: cq}}]
    - receive: {name: fits, endpoint: ep, size: 100, tag: 2, from: first}
    - receive: {name: cut, endpoint: ep, size: 100, tag: 2}
    - receive: {name: never, endpoint: ep, tag: 4}
    - wait: {for: fits, result: ok}
    - wait: {for: cut, result: ETRUNC}
    - cancel: never
    - wait: {for: never, result: ECANCELED}
