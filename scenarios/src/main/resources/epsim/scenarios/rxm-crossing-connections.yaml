# Both sides connect at once. The peer accepts our request and drops its own, which still reaches us after we are
# connected. rxm took it for a restarted peer's, and closed the good connection with the messages that were on it.
format: 1
title: A late request from a simultaneous connect closes the good connection
provider: rxm
version: 1.14.0
seeds: 300
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: theirs, endpoint: ep}
  - send: {name: ours, endpoint: ep, to: remote}
  - wait: [ours, theirs]
expect:
  - kind: hang
    unless-fixed: rxm-request-has-pid
