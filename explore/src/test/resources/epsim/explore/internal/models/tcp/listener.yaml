format: 1
title: A listener rejects one request and accepts two from the same peer
provider: tcp
peers:
  client:
    steps:
      - repeat: {times: 3, steps: [{connect: server}]}
      - send: {to: first}
      - send: {to: second, size: 32}
setup:
  - domain: dom
  - eq: eq
  - cq: {name: cq, domain: dom}
  - listen: {name: server, eq: eq}
  - reject: server
  - endpoint: {name: first, domain: dom, cq: cq, eq: eq, type: msg, listener: server}
  - endpoint: {name: second, domain: dom, cq: cq, eq: eq, type: msg, listener: server}
  - receive: {name: hello, endpoint: first}
  - receive: {name: short, endpoint: second, size: 32}
  - accept: first
  - accept: second
  - wait: {for: [hello, short], result: ok}
