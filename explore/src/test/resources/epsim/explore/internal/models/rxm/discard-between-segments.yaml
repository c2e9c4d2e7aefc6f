format: 1
title: The rest of a message that was discarded does not disturb the next
provider: rxm
peers:
  remote:
    steps:
      - send: {to: ep}
      - wait: connected
      - send: {to: ep, size: 64KiB, tag: 1}
      - send: {to: ep, size: 32KiB, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: greeting, endpoint: ep}
  - wait: greeting
  - signal: connected
  - receive: {name: next, endpoint: ep, size: 32KiB, tag: 2}
  - repeat: {times: 6, steps: [{poll: cq}, {peek: {endpoint: ep, tag: 1, then: discard}}]}
  - wait: {for: next, result: ok}
