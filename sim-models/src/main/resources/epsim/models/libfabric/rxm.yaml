# rxm's part of libfabric.yaml.
providers:
  - name: rxm
    components: [rxm, tcp, core, util, util_srx]
    # A generation is that of the tcp provider under rxm.
    covers:
      - {from: 1.14.0, to: 1.17.1, generation: tcpx}
      - {from: 1.18.0, generation: xnet}

fixes:
  # Upstream's commits, oldest first.
  - id: rxm-cm-stale-event
    component: rxm
    commit: b18adfd6c
    also: [86c650250]
    summary: The CM thread only peeks while it waits, and reads the event under the endpoint's lock
    avoid: Use manual progress, so that there is no connection thread.
    releases: [1.15.0, 1.16.0]
  - id: rxm-util-srx
    component: rxm
    commit: 622a77315
    also: [b1f5e7101]
    summary: The util code's shared receive context replaces rxm's own receive queues
    releases: [2.0.0, 2.1.0]
    kind: change
  - id: rxm-auto-progress-data
    component: rxm
    commit: 6db9ee1ca
    summary: The progress thread drives transfers as well as connections
    releases: [2.2.0]
    kind: change
  - id: rxm-close-drains-segments
    component: rxm
    commit: 061f7bb48
    summary: Closing a connection drops its half-received segmented messages, where it took them for receive entries
    avoid: Set FI_OFI_RXM_SAR_LIMIT=0 in the senders, so that no message travels in segments.
    releases: []
    needs: [rxm-util-srx]

  # Our own fixes.
  - id: close-leaves-cqs-first
    component: rxm
    summary: Close takes the endpoint off its CQs' lists before it takes anything apart
    avoid: Let no other thread read an endpoint's CQs while it closes.
    releases: []
    ours: true
  - id: progress-waits-for-enable
    component: rxm
    summary: A CQ read skips an endpoint that has not been enabled
    avoid: Read no CQ between binding an endpoint to it and enabling that endpoint.
    releases: []
    ours: true
  - id: close-leaves-wait-objects
    component: rxm
    summary: Close takes the endpoint's tcp queues out of its CQs' wait objects
    avoid: After closing an endpoint, read its CQs only with fi_cq_read.
    releases: []
    ours: true
  - id: srx-closed-once
    component: rxm
    summary: The endpoint forgets its receive context, under its lock, before it frees it
    avoid: Do not close an endpoint whose fi_enable has failed.
    releases: []
    needs: [rxm-util-srx]
    ours: true
  - id: insert-locks-endpoints
    component: rxm
    summary: Inserting an address locks the AV's list of endpoints, and each endpoint before it looks at it
    avoid: Insert no address while another thread closes an endpoint of that AV.
    releases: []
    needs: [srx-closed-once]
    ours: true
  - id: close-ends-rendezvous
    component: rxm
    summary: Closing a connection fails its long messages, and one that fails closes its memory region
    avoid: Let long messages complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    ours: true
  - id: rendezvous-checks-connection
    component: rxm
    summary: A connection forgets its MSG endpoint before the flush, and a long receive fails without one
    avoid: Let long messages complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    ours: true
  - id: close-drops-requests
    component: rxm
    summary: Closing a connection drops its rendezvous requests that no receive has matched
    avoid: Post the receive for a long message before the message comes.
    releases: []
    ours: true
