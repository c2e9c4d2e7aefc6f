# The application of libfabric issue 11268 in its real shape: twenty video flows with an endpoint
# and a thread each, senders and receivers in different domains, and a poller for each domain that
# tells a flow's thread about errors. When the far gateway goes down, the flows close and reopen.
format: 1
title: A video gateway reopens twenty endpoints after the far side restarts
provider: efa
version: 0fd65de
seeds: 300
peers:
  far:
    steps:
      - send: {to: "receiver[*].ep", size: 128KiB}
setup:
  - domain: {name: tx-dom, threading: safe}
  - domain: {name: rx-dom, threading: safe}
  - cq: {name: tx-cq, domain: tx-dom}
  - cq: {name: rx-cq, domain: rx-dom}
threads:
  sender:
    copies: 10
    steps:
      - repeat:
          times: 2
          steps:
            - endpoint: {name: ep, domain: tx-dom, cq: tx-cq}
            - repeat:
                times: 2
                until-error: ep
                steps:
                  - send: {endpoint: ep, to: far, size: 192KiB, vectored: true}
            - maybe:
                - sleep: 1ms
            - close: ep
  receiver:
    copies: 10
    steps:
      - repeat:
          times: 2
          steps:
            - endpoint: {name: ep, domain: rx-dom, cq: rx-cq}
            - receive: {endpoint: ep, size: 128KiB}
            - sleep: 1s               # no more frames come: the flow is down
            - close: ep
  tx-poller:
    - poll: {cq: tx-cq, until: sender, batch: 4}
  rx-poller:
    - poll: {cq: rx-cq, until: receiver, batch: 4}
faults:
  - peer-restarts: far
expect:
  - kind: use-after-free
    stack: [dlist_remove, efa_rdm_ep_close]
    unless-fixed: 5799accf1
# Until 2.5.0, a close can also empty the QP table's slot of a new endpoint that has been given the same QP number.
allow:
  - kind: null-dereference
    stack: [efa_rdm_cq_poll_ibv_cq]
    message: efa_qp.base_ep
    unless-fixed: d4129b771
