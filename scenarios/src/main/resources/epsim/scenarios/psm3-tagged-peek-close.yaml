# libfabric #10123. fi_rdm_tagged_peek gives its tenth send the context in slot 10 of a ten-slot array, and psm3 writes
# there. If hfi_nids happens to lie 1008 bytes after the array's start, its size word becomes 10, and closing the
# endpoint aborts in free. Whether it lies there depends on the holes that start-up left, which FI_PROVIDER changes.
# Each seed plays one side of the test. Upstream has no fix; contexts-in-bounds is ours.
format: 1
title: fi_rdm_tagged_peek's server aborts when it closes its endpoint
provider: psm3
version: 4eef7b965
seeds: 2000
setup:
  - open-cq: txcq
  - open-cq: rxcq
  - open-endpoint: {name: ep, tx-cq: txcq, rx-cq: rxcq}
  # Allocation histories: some small blocks in the tcache, and perhaps a hole that holds one array, or both.
  - repeat:
      times: 3
      steps:
        - maybe: {leave-holes: 24}
  - maybe: {leave-holes: 104}
  - maybe:
      one-of:
        - leave-holes: 1500
        - leave-holes: 4000
  - context-array: {name: tx_ctx_arr, slots: 10}
  - context-array: {name: rx_ctx_arr, slots: 10}
  - connect: ep
  - one-of:
      # The server
      - - send-tagged: {endpoint: ep, contexts: tx_ctx_arr, count: 10}
        - wait-sends: {endpoint: ep, count: 10}
      # The client
      - - remote-sends: {endpoint: ep, count: 10}
        - receive-tagged: {endpoint: ep, tag: 99, peek: true, result: ENOMSG}
        - receive-tagged: {endpoint: ep, tag: 99, peek: true, claim: true, result: ENOMSG}
        - receive-tagged: {endpoint: ep, tag: 1, peek: true, retry: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 1, result: ok}
        - receive-tagged: {endpoint: ep, tag: 2, peek: true, claim: true, retry: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 2, claim: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 3, peek: true, discard: true, retry: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 3, peek: true, result: ENOMSG}
        - receive-tagged: {endpoint: ep, tag: 4, peek: true, claim: true, retry: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 4, claim: true, discard: true, result: ok}
        - receive-tagged: {endpoint: ep, tag: 5, result: ok}
        - receive-tagged: {endpoint: ep, tag: 6, result: ok}
        - receive-tagged: {endpoint: ep, tag: 10, result: ok}
        - receive-tagged: {endpoint: ep, tag: 9, result: ok}
        - receive-tagged: {endpoint: ep, tag: 8, result: ok}
        - receive-tagged: {endpoint: ep, tag: 7, result: ok}
teardown:
  - free-resources
expect:
  - kind: heap-corruption
    message: "munmap_chunk(): invalid pointer"
    stack: [psm3_free_internal, psm3_ep_close, psmx3_trx_ctxt_free, psmx3_ep_close, fi_close, ft_close_fids, ft_free_res]
    unless-fixed: contexts-in-bounds
  - kind: out-of-bounds
    message: 40 bytes after 960-byte region
    stack: [psmx3_tagged_send_specialized, do_sends]
    unless-fixed: contexts-in-bounds
