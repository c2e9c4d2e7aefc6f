# Binding a CQ puts the endpoint on its list. The close drops the reference and leaves the list's node. The bug was in
# prov/net, which became tcp in 1.18.0.
format: 1
title: Each closed connection leaks a node of its CQ
provider: tcp
version: 1.18.0
without-fixes: [tcp-close-leaves-lists]
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - close: ep
expect:
  - kind: leak
    stack: [fid_list_insert, ofi_ep_bind_cq]
    unless-fixed: tcp-close-leaves-lists
