# Each kind of block, names and a title that C cannot take as they are, and both faults of a peer.
format: 1
title: "A title */ with /* comment marks ??/"
provider: tcp
peers:
  remote:
    steps:
      - send: {to: "wörker[*].ep", size: 100}
      - signal: sent
  bystander: {steps: []}
setup:
  - domain: dom
  - mutex: guard
threads:
  wörker:
    copies: 2
    steps:
      - cq: {name: cq, domain: dom}
      - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
      - connect: {endpoint: ep, to: remote, result: ok}
      - receive: {name: rx, endpoint: ep, size: 1KiB}
      - repeat:
          times: 2
          until-error: ep
          steps:
            - one-of:
                - send: {endpoint: ep, result: ok}
                - read: {endpoint: ep, result: ok}
            - maybe: {sleep: 1ms}
      - poll: {cq: cq, until: [ep, sent], mutex: guard}
      - wait: {for: rx, result: ok}
      - lock: {mutex: guard, steps: [{close: ep}]}
  w_rker:
    - wait: wörker
teardown:
  - cq: {name: last, domain: dom}
  - peer-dies: remote
  - endpoint: {name: lost, domain: dom, cq: last, type: msg}
  - connect: {endpoint: lost, to: remote, result: ECONNREFUSED}
  - if-error: {endpoint: lost, steps: [{close: lost}]}
  - peer-restarts: remote
  - endpoint: {name: lost, domain: dom, cq: last, type: msg}
  - connect: {endpoint: lost, to: remote, result: ok}
faults:
  - peer-restarts: bystander
