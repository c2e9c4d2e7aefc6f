# The list of saved tagged messages belongs to the domain. A receive from any source searches all of it, so it can take
# a message that was sent to another endpoint of the domain, whose own receive then waits for ever. Seen on 2.6.0.
format: 1
title: A tagged receive takes a message that was sent to another endpoint
provider: tcp
status: confirmed
seeds: 100
peers:
  remote:
    steps:
      - send: {to: addressee, tag: 7}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - insert-address: {av: av, peer: remote}
  - endpoint: {name: addressee, domain: dom, cq: cq, av: av}
  - endpoint: {name: bystander, domain: dom, cq: cq, av: av}
threads:
  app:
    - repeat: {times: 4, steps: [{poll: cq}]}
    - receive: {endpoint: bystander, tag: 7}
    - receive: {name: message, endpoint: addressee, tag: 7}
    - wait: message
expect:
  - kind: hang
    unless-fixed: receive-searches-own-messages
