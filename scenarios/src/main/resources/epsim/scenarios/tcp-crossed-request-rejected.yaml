# Both sides connect at once, and the peer accepts. If its own, abandoned request is handled before the event with its
# process id, it is taken for a restart, and the good connection is closed with the peer's message in it. The bug was
# in prov/net, which became tcp in 1.18.0.
format: 1
title: Crossing connection requests close the connection that was just made
provider: tcp
version: 1.18.0
without-fixes: [tcp-crossed-request-rejected]
with-fixes: [close-drops-accepted-sockets]
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep}
  - send: {endpoint: ep, to: remote}
  - wait: rx
expect:
  - kind: hang
    unless-fixed: tcp-crossed-request-rejected
