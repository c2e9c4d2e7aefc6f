# A connection request is freed when fi_accept succeeds, or by fi_reject. Upstream keeps it past the endpoint's close on
# purpose, so that the application can reject it. But fi_reject needs the listener. If that has closed, and the accept
# fails or is never made, no call is left that frees the request.
format: 1
title: A connection request that is not accepted cannot be freed once its listener has closed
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
  - close: server
  - close: ep
expect:
  - kind: leak
    stack: [xnet_accept_sock]
    unless-fixed: close-frees-request
