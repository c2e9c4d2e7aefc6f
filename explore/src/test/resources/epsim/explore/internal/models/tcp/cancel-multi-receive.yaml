format: 1
title: A multi-receive buffer is cancelled only once the long message that it is taking has arrived
provider: rxm
peers:
  remote:
    steps:
      - send: {to: ep, size: 256KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - multi-receive: {name: many, endpoint: ep, size: 1MiB}
threads:
  app:
    - repeat: {times: 8, steps: [{maybe: {poll: cq}}]}
    - cancel: many
    - wait: {for: many, result: ECANCELED}
    - repeat: {times: 4, steps: [{sleep: 1s}, {poll: cq}]}
