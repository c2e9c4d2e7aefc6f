# xnet_domain_close takes the domain off every EQ's list before it looks whether the domain is in use. The close is
# refused, but reading an EQ no longer drives the domain, so an application that waits there for a connection hangs,
# and so does a peer that waits to send on it. Seen on 2.6.0.
format: 1
title: After a domain close that is refused, its EQs no longer make connections
provider: tcp
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - maybe: {send: {to: ep}}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - close: {object: dom, result: EBUSY}
threads:
  client:
    - connect: {endpoint: ep, to: remote}
expect:
  - kind: hang
    unless-fixed: busy-close-changes-nothing
