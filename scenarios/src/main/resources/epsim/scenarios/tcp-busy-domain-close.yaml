# xnet_domain_close takes the domain off every EQ's list before it looks whether the domain is in use. The close is
# refused, but reading an EQ no longer drives the domain, so an application that waits there for a connection hangs.
# Seen on 2.6.0.
format: 1
title: After a domain close that is refused, its EQs no longer make connections
provider: tcp
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - close: {object: dom, result: EBUSY}
  - connect: {endpoint: ep, to: remote}
expect:
  - kind: hang
