format: 1
title: A request whose endpoint is closed without an accept is rejected, unless fi_endpoint has freed it
provider: tcp
peers:
  client:
    steps:
      - connect: server
setup:
  - domain: dom
  - eq: eq
  - cq: {name: cq, domain: dom}
  - listen: {name: server, eq: eq}
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg, listener: server}
  - close: ep
  - close: server
