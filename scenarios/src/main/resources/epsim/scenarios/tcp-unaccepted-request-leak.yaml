# A connection request is freed when fi_accept succeeds, or by fi_reject. An application that opens an endpoint for it
# and then closes that, as it may after any error, has called neither.
format: 1
title: Closing an endpoint that was never accepted leaks its connection request
provider: tcp
status: confirmed
seeds: 20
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
expect:
  - kind: leak
    stack: [xnet_accept_sock]
    unless-fixed: close-frees-request
