format: 1
title: A blocked reader wakes for a message, and the progress thread ends with its endpoint
provider: tcp
peers:
  remote:
    steps:
      - send: {to: ep, count: 2}
setup:
  - domain: {name: dom, progress: auto}
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  app:
    - receive: {name: in, endpoint: ep, from: remote, count: 2}
    - poll: {cq: cq, blocking: true, until: in}
