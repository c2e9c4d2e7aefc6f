# Only the registration cache's callback freed the memory that ucp_mem_map had allocated, so with UCX_RCACHE_ENABLE=n
# nothing did. No release had this.
format: 1
title: Unmapping without a registration cache leaks the memory
provider: ucp
version: 1.13.0
without-fixes: unmap-frees-without-cache
seeds: 5
settings: {rcache: false}
setup:
  - init: ctx
  - mem-map: {name: memory, context: ctx, allocate: true}
  - mem-unmap: memory
  - cleanup: ctx
expect:
  - kind: leak
    stack: [uct_mem_alloc, ucp_mem_map]
    unless-fixed: unmap-frees-without-cache
