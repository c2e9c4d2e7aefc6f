format: 1
title: A listener rejects one request and accepts the next, whose peer then sends and writes
provider: tcp
peers:
  client:
    steps:
      - connect: server
      - wait: rejected
      - connect: server
      - send: {to: ep}
      - write: {to: ep, region: target, data: true}
setup:
  - domain: dom
  - eq: eq
  - cq: {name: cq, domain: dom}
  - counter: {name: accessed, domain: dom}
  - buffer: {name: memory, size: 1KiB}
  - mr: {name: target, domain: dom, buffer: memory, remote: true}
  - listen: {name: server, eq: eq}
  - reject: server
  - signal: rejected
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg, listener: server, target-counter: accessed}
  - receive: {endpoint: ep, name: hello}
  - accept: ep
  - close: server
  - wait: {for: hello, result: ok}
  - poll: {cq: cq, remote-writes: 1}
  - write: {endpoint: ep, name: answer, delivery-complete: true}
  - wait: {for: answer, result: ok}
