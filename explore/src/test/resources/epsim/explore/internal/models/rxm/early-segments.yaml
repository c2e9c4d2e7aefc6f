format: 1
title: Before 2.0.0, a receive gathers the segments that wait as messages of their own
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
  - receive: {name: second, endpoint: ep, size: 40KiB, tag: 2}
  - wait: {for: second, result: ok}
