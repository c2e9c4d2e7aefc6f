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
  - id: rxm-failed-connect-resets
    component: rxm
    commit: b02692693
    summary: Any error of a connection frees it, so that the next send dials again
    avoid: Open a new endpoint for a peer that died while it was being connected to.
    releases: [1.14.0]
  - id: rxm-new-request-replaces
    component: rxm
    commit: 750347bba
    summary: A request from a peer that already has a connection replaces it, where it was ignored
    avoid: Give a restarted peer a new address.
    releases: [1.14.0]
  - id: rxm-unexpected-source
    component: rxm
    commit: 343d139d3
    also: [9c107b1ae]
    summary: A waiting message matches a directed receive although its sender was inserted after it came
    avoid: Insert every peer before you read a CQ.
    releases: [1.14.1, 1.15.0]
  - id: rxm-request-has-pid
    component: rxm
    commit: 47269c645
    also: [3f86cf86b]
    summary: A late request from the process that is already connected is rejected, where it replaced the connection
    avoid: Let only one side send first.
    releases: [1.14.1, 1.15.0]
    needs: [rxm-new-request-replaces]
  - id: rxm-completion-signals
    component: rxm
    commit: 1b760f32a
    also: [732ba09ab, 456c25c7c]
    summary: Writing a completion signals the CQ's wait object
    avoid: Give fi_cq_sread a timeout, or let no other thread drive the CQ's endpoints.
    releases: [1.14.1, 1.15.0, 1.16.0]
  - id: rxm-cm-stale-event
    component: rxm
    commit: b18adfd6c
    also: [86c650250]
    summary: The CM thread only peeks while it waits, and reads the event under the endpoint's lock
    avoid: Use manual progress, so that there is no connection thread.
    releases: [1.15.0, 1.16.0]
  - id: rxm-collective-pool
    component: rxm
    commit: 8143b68a6
    summary: Enabling an endpoint also makes a pool for collectives
    releases: [1.18.0]
    kind: change
  - id: rxm-close-frees-collective-pool
    component: rxm
    commit: 1be921cdf
    summary: Close destroys the pool for collectives
    avoid: There is no way round it, but no release has the leak.
    releases: [1.18.0]
    needs: [rxm-collective-pool]
  - id: rxm-close-without-av
    component: rxm
    commit: 4cef46de6
    also: [866fd5498]
    summary: Closing an endpoint that has no AV skips its connections
    avoid: Bind the AV before anything else that can fail.
    releases: [1.18.0, 1.19.0]
  - id: rxm-util-srx
    component: rxm
    commit: 622a77315
    also: [b1f5e7101]
    summary: The util code's shared receive context replaces rxm's own receive queues, and keeps the segments of a waiting message together
    avoid: Set FI_OFI_RXM_SAR_LIMIT=0 in the senders, so that no message travels in segments.
    releases: [2.0.0, 2.1.0]
  - id: rxm-setopt-before-enable
    component: rxm
    commit: 95a7e8489
    also: [1f31fffda]
    summary: Setting FI_OPT_MIN_MULTI_RECV no longer goes through the receive context, which fi_enable makes
    avoid: Set the option only after fi_enable.
    releases: [2.0.0, 2.1.0]
    needs: [rxm-util-srx]
  - id: rxm-getopt-before-enable
    component: rxm
    commit: 82e4ae861
    summary: Reading FI_OPT_MIN_MULTI_RECV checks that there is a receive context
    avoid: Read the option only after fi_enable.
    releases: [2.1.0]
    needs: [rxm-util-srx]
  - id: rxm-auto-progress-data
    component: rxm
    commit: 6db9ee1ca
    summary: The progress thread drives transfers as well as connections
    releases: [2.2.0]
    kind: change
  - id: rxm-write-done-matches-sender
    component: rxm
    commit: 1bf7b5735
    summary: The notice that a long message has been written ends a receive of that sender, and not another's
    avoid: Do not set FI_OFI_RXM_USE_RNDV_WRITE.
    releases: [2.2.0]
  - id: rxm-insert-without-source
    component: rxm
    commit: 47e04dcbf
    also: [bcbda9523]
    summary: Inserting an address passes over a waiting message whose connection was never looked up
    avoid: Ask for FI_DIRECTED_RECV or FI_SOURCE.
    releases: [2.4.0, 2.5.0]
    needs: [rxm-util-srx]
  - id: rxm-segments-replace-buffers
    component: rxm
    commit: 0a89e1c9b
    also: [3647790e9]
    summary: Each segment that waits for its receive has its buffer replaced, where only the first had
    avoid: Post the receive for a message of 16 to 128 KiB before the message comes.
    releases: [2.5.0, 2.6.0]
    needs: [rxm-util-srx]
  - id: rxm-close-drains-segments
    component: rxm
    commit: 061f7bb48
    summary: Closing a connection drops its half-received segmented messages, and a truncated one ends only once
    avoid: Set FI_OFI_RXM_SAR_LIMIT=0 in the senders, so that no message travels in segments.
    releases: []
    needs: [rxm-util-srx]
  - id: rxm-close-flushes-first
    component: rxm
    commit: "697688386"
    summary: Closing a connection empties tcp's CQ before it closes the MSG endpoint, and not after
    avoid: Let long messages complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []

  # Our own fixes.
  - id: close-leaves-cqs-first
    component: rxm
    summary: Close takes the endpoint off the lists of its CQs and counters before it takes anything apart
    avoid: Let no other thread read an endpoint's CQs or counters while it closes.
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
    summary: Close takes the endpoint's tcp queues out of the wait objects of its CQs and counters
    avoid: After closing an endpoint, read its CQs only with fi_cq_read, and its counters only with fi_cntr_read.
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
  - id: close-fails-segments
    component: rxm
    summary: Closing a connection fails the receive of a half-received segmented message
    avoid: Set FI_OFI_RXM_SAR_LIMIT=0 in the senders, so that no message travels in segments.
    releases: []
    needs: [rxm-close-drains-segments]
    ours: true
  - id: discard-segments-once
    component: rxm
    summary: Discarding a segmented message gives back each buffer once, and drops the segments that are still to come
    avoid: Receive each message of 16 to 128 KiB, or set FI_OFI_RXM_SAR_LIMIT=0 in the senders.
    releases: []
    needs: [rxm-util-srx]
    ours: true
  - id: pools-destroyed-once
    component: rxm
    summary: An enable that runs out of memory forgets the transmit pool that it destroys
    avoid: Do not close an endpoint whose fi_enable has failed.
    releases: []
    needs: [rxm-collective-pool]
    ours: true
  - id: rma-error-counted
    component: rxm
    summary: A write or read that fails is counted on its own counter, and not on that of sends
    avoid: Give fi_cntr_wait a timeout, and read the CQ for errors.
    releases: []
    ours: true
  - id: remote-write-error-dropped
    component: rxm
    summary: An error entry of tcp that has no context, as that of a peer's write, is dropped
    avoid: Close an endpoint only when no peer writes to it with remote CQ data. There is no way round it if the peer dies.
    releases: []
    ours: true
