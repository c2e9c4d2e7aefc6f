format: 1
title: A segmented message is whole whether its receive comes before, between or after its segments
provider: rxm
peers:
  remote:
    steps:
      - send: {to: ep, size: 40KiB, tag: 1}
      - send: {to: ep, size: 40KiB, tag: 2}
      - send: {to: ep, size: 40KiB, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat: {times: 8, steps: [{maybe: {poll: cq}}]}
  - receive: {name: first, endpoint: ep, size: 40KiB, tag: 1}
  - multi-receive: {name: last, endpoint: ep, size: 80KiB}
  - wait: {for: [first, last], result: ok}
  - peek: {name: second, endpoint: ep, tag: 2, then: claim}
  - claim: {peek: second, size: 40KiB}
  - wait: {for: second, result: ok}
