format: 1
title: Without FI_DIRECTED_RECV a receive takes any sender, and a long message still finds its connection
provider: rxm
settings: {directed-receive: false}
peers:
  silent:
    steps: [{sleep: 1ms}]
  remote:
    steps:
      - send: {to: ep, size: 256KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: in, endpoint: ep, from: silent, size: 256KiB}
  - wait: {for: in, result: ok}
