# fi_enable makes a pool for collectives, whether or not the application uses them. For three months before 1.18.0,
# close did not destroy it.
format: 1
title: Close forgets the pool for collectives
provider: rxm
version: 1.18.0
without-fixes: [rxm-close-frees-collective-pool]
seeds: 10
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
expect:
  - kind: leak
    unless-fixed: rxm-close-frees-collective-pool
