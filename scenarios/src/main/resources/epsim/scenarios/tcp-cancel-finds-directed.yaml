# A tagged receive that names its source is on a queue of that source, which fi_cancel does not search. The bug was in
# prov/net, which became tcp in 1.18.0.
format: 1
title: A receive from a named source cannot be cancelled
provider: tcp
version: 1.18.0
without-fixes: [tcp-cancel-finds-directed]
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep, from: remote, tag: 7}
  - cancel: rx
  - wait: rx
expect:
  - kind: hang
    unless-fixed: tcp-cancel-finds-directed
