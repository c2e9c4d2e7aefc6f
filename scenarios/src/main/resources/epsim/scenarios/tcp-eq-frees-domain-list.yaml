# An EQ lists the domains that it drives, and only a domain's close took it off. The fix came before 1.18.0 was
# released.
format: 1
title: An EQ that closes before its domain leaks a node
provider: tcp
version: 1.18.0
without-fixes: [tcp-eq-frees-domain-list]
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - close: ep
expect:
  - kind: leak
    stack: [xnet_add_domain_progress]
    unless-fixed: tcp-eq-frees-domain-list
