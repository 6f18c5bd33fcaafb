; Buffers. A channel that streams owns one. Directory, side sector and record blocks pass through a
; small cache in the others, which is emptied before each command, since programs write over it.
;
; Resident drive code counts on which buffers stay untouched, so they are handed out in Commodore's
; order, and no more of them than Commodore's DOS would take.

.include "dos.inc"

.export find_free_buffer, note_drive_search, claim_file_buffer, no_channel, claim_buffer
.export own_buffer, claim_given_buffer, release_buffer, flush_cache, empty_cache, discard_cache
.export fetch_block, select_buffer, fetch_blank_block, mark_changed, clear_block, follow_link
.export follow_pointer, store_link, store_pointer, end_chain

; Out: X = the highest buffer that is free, or carry set.
piece find_free_buffer
        ldx #MAP_BUFFER - 1
@look:  lda bit_masks,x
        and buffers_in_use
        ora buffer_states,x
        beq @found
        dex
        bpl @look
.if LIKE_1541
        lda spare_map_buffer
        eor #BUFFER_AT_REST
        cmp #MAP_BUFFER
        bcs @done
        tax
        lda #NONE
        sta spare_map_buffer
        jmp release_buffer
.endif
        sec
        rts
@found: clc
@done:  rts

; A 1541 that has been sent to look for a second drive keeps a buffer for its map, until there is
; no other. A command that names no drive does that.
piece note_drive_search
.if LIKE_1541
        bit drive_named
        bmi @done
        lda spare_map_buffer
        cmp #NONE
        bne @done
        jsr find_free_buffer
        bcs @done
        txa
        ora #BUFFER_AT_REST
        sta spare_map_buffer
        jmp own_buffer
.endif
@done:  rts

; Out: X = a buffer for a file, with one left above it for the directory, or both that a search has
; read into: loaders look at the file's entry there.
piece claim_file_buffer
.if LIKE_1541
        ldx cache_recent
        lda buffer_states,x
        bpl @below_one
        jsr find_free_buffer
        bcc claim_given_buffer
@below_one:
.endif
        jsr claim_buffer
        txa
        pha
        jsr find_free_buffer
        txa
        tay
        pla
        tax
        php
        jsr release_buffer
        tya
        tax
        plp
        bcc own_buffer
no_channel:
        fail_with ERROR_NO_CHANNEL

; Out: X = a buffer.
claim_buffer:
        jsr empty_cache
        jsr find_free_buffer
        bcs no_channel
own_buffer:
        lda bit_masks,x
        ora buffers_in_use
        sta buffers_in_use
        rts

; In: X = the buffer wanted.
claim_given_buffer:
        txa
        pha
        jsr empty_cache
        pla
        tax
        cpx #MAP_BUFFER
        bcs no_channel
.if LIKE_1541
        ora #BUFFER_AT_REST
        eor spare_map_buffer
        bne @plain
        lda #NONE
        sta spare_map_buffer
        rts
.endif
@plain: lda bit_masks,x
        and buffers_in_use
        bne no_channel
        beq own_buffer

; In: X = the buffer. Out: carry clear. Keeps X and Y.
release_buffer:
        lda bit_masks,x
        eor #$FF
        and buffers_in_use
        sta buffers_in_use
        clc
        rts

; Writes the changed blocks.
piece flush_cache
        ldx #MAP_BUFFER - 1
@next:  jsr flush_buffer
        dex
        bpl @next
        rts

piece empty_cache
        jsr flush_cache
discard_cache:
        ldx #MAP_BUFFER - 1
        lda #BUFFER_UNCACHED
@next:  sta buffer_states,x
        dex
        bpl @next
        rts

; Writes buffer X if it is changed. A block that cannot be written is dropped. Keeps X.
piece flush_buffer
        lda buffer_states,x
        cmp #BUFFER_CHANGED
        bne @done
        lda #BUFFER_UNCACHED
        sta buffer_states,x
        stx buffer
        jsr write_own_block
        lda #BUFFER_CACHED
        sta buffer_states,x
@done:  rts

; Points `block` at the block at `track` and `sector`. It stays until the next is fetched.
piece fetch_block
        jsr find_cached_block
        bcc use_cached_block
        jsr make_room_in_cache
        stx buffer
        jsr read_block
        lda #BUFFER_CACHED
        sta buffer_states,x
use_cached_block:
        stx cache_recent
; Makes X the `buffer`, and points `block` at it. Out: Y = 0.
select_buffer:
        stx buffer
        txa
        clc
        adc #>BUFFERS
        sta block+1
        ldy #0
        sty block
        rts

; Like fetch_block for a block whose contents do not matter: it starts as zeros, and changed.
piece fetch_blank_block
        jsr find_cached_block
        bcc @clear
        jsr make_room_in_cache
        txa
        jsr aim_buffer
@clear: jsr use_cached_block
        jsr clear_block
; Marks the block fetched last. Keeps Y and the carry.
mark_changed:
        ldx cache_recent
        lda #BUFFER_CHANGED
        sta buffer_states,x
        rts

piece clear_block
        lda #0
        tay
@byte:  sta (block),y
        iny
        bne @byte
        rts

; Out: X = the buffer that caches `track` and `sector`, or carry set.
piece find_cached_block
        ldx #MAP_BUFFER - 1
        ldy #2 * (MAP_BUFFER - 1)
@look:  lda buffer_states,x
        bpl @next
        lda job_blocks,y
        cmp track
        bne @next
        lda job_blocks+1,y
        cmp sector
        bne @next
        clc
        rts
@next:  dey
        dey
        dex
        bpl @look
        sec
        rts

; Out: X = a free buffer. The cached blocks give way in turn, the one fetched last only if alone.
piece make_room_in_cache
        ldy #0
        ldx #MAP_BUFFER - 1
@count: lda buffer_states,x
        bpl @counted
        iny
@counted:
        dex
        bpl @count
        cpy cache_size
        bcs @evict
        jsr find_free_buffer
        bcs @evict
        rts

@evict: dey
        bmi @none
        ldx cache_victim
@turn:  inx
        cpx #MAP_BUFFER
        bcc @consider
        ldx #0
@consider:
        lda buffer_states,x
        bpl @turn
        tya
        beq @victim
        cpx cache_recent
        beq @turn
@victim:
        stx cache_victim
        jsr flush_buffer
        lda #BUFFER_UNCACHED
        sta buffer_states,x
        rts
@none:  jmp no_channel

; Sets `track` and `sector` from the two bytes at (block),Y. Out: zero set if the track is 0.
piece follow_link
        ldy #LINK_TRACK
follow_pointer:
        iny
        lda (block),y
        sta sector
        dey
        lda (block),y
        sta track
        rts

; Stores `track` and `sector` in the two bytes at (block),Y. Out: Y = the place of the second.
piece store_link
        ldy #LINK_TRACK
store_pointer:
        lda track
        sta (block),y
        iny
        lda sector
        sta (block),y
        rts

; Makes `block` the last of its chain. In: A = the place of its last byte.
piece end_chain
        ldy #LINK_SECTOR
        sta (block),y
        dey
        tya
        sta (block),y
        rts
