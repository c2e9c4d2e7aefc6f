# libfabric issue 11268. Each failed packet of a long send unlinks its op from the domain's long-CTS
# list again, and so does close. A repeated unlink writes to the op's former neighbours, which may
# belong to another endpoint. The same application then runs fine, writes to a freed pool, spins
# in close, or crashes on the next CTS. No lock is missing: only the order of whole calls matters.
#
# Until 2.5.0 the application has a second, rarer bug: a new endpoint gets the QP number of one that
# is closing on another CQ, and the close then empties that number's slot in the QP table.
# Until 2.3.0 it has a third: a new endpoint gets the completions that the last one left on its CQ.
format: 1
title: Senders close and reopen their endpoints after the peer dies
provider: efa
version: 0fd65de
seeds: 2500
settings:
  window: 4
peers:
  remote:
    steps:
      - wait: streaming
      - peer-restarts: remote
setup:
  - domain: {name: dom, threading: safe}
threads:
  sender:
    copies: 2
    steps:
      - cq: {name: cq, domain: dom}
      - repeat:
          times: 2
          steps:
            - endpoint: {name: ep, domain: dom, cq: cq}
            - send: {endpoint: ep, to: remote, size: 320KiB, vectored: true}
            - maybe:
                - send: {endpoint: ep, to: remote, size: 320KiB, vectored: true}
            - poll: {cq: cq}
            - sleep: 1s               # the peer's CTS arrives
            - poll: {cq: cq}          # the data goes out
            - signal: streaming
            - sleep: 1ms
            - poll: {cq: cq}          # the first error, if the peer has gone
            - send: {endpoint: ep, to: remote, size: 320KiB, vectored: true}
            - close: ep
      - close: cq
teardown:
  - close: dom
expect:
  - kind: use-after-free
    stack: [dlist_remove, efa_rdm_txe_handle_error, efa_rdm_pke_handle_tx_error, efa_rdm_cq_poll_ibv_cq,
            efa_rdm_ep_wait_send, efa_rdm_ep_close]
    message: 1488 bytes inside of 11010944-byte region
    unless-fixed: 5799accf1
  - kind: spin
    stack: [efa_domain_progress_rdm_peers_and_queues, efa_rdm_ep_wait_send, efa_rdm_ep_close]
    unless-fixed: 5799accf1
  - kind: null-dereference
    stack: [dlist_insert_tail, efa_rdm_pke_handle_cts_recv, efa_rdm_cq_poll_ibv_cq, efa_rdm_cq_progress,
            ofi_cq_readfrom, efa_rdm_cq_readfrom, fi_cq_read]
    unless-fixed: 5799accf1
allow:
  - kind: null-dereference
    stack: [efa_rdm_cq_poll_ibv_cq]
    message: efa_qp.base_ep
    unless-fixed: d4129b771
  - kind: assertion
    stack: [efa_rdm_pke_proc_received, efa_rdm_cq_poll_ibv_cq]
    unless-fixed: 7bda67304
