format: 1
title: A message that is too long for its receive ends it with ETRUNC
provider: tcp
peers:
  remote:
    steps:
      - send: {to: ep, size: 32KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  app:
    - receive: {name: in, endpoint: ep, from: remote, size: 64}
    - wait: {for: in, result: ETRUNC}
