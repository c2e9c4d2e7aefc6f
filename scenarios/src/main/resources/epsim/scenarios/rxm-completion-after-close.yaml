# Closing a connection makes tcp cancel its sends and reads, and rxm passes each error on to the
# application, also when the endpoint itself is closing. fi_endpoint(3) says that such operations are dropped silently.
# Seen on 1.17.0 and 2.6.0.
format: 1
title: Close reports the read that it discards, after the application has freed its context
provider: rxm
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: survivor, domain: dom, cq: cq}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - read: {name: fetch, endpoint: ep, from: remote}
  - close: ep
  - free: fetch
  - poll: cq
expect:
  - kind: contract
    message: rule C8
    unless-fixed: close-reports-nothing
