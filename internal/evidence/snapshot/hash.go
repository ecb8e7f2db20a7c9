package snapshot

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"sync"
	"sync/atomic"
)

// MaxHoles is how many bytes of a sparse file may be holes. Past it, reading would take minutes
// for nothing, so the file is compared by its change time and listed as not covered.
const MaxHoles = 4 << 30

// mostlyHoles is the problem of such a file.
const mostlyHoles = "sparse"

const readSize = 128 << 10

// hashAll gives each file its digest, or a problem.
func hashAll(ctx context.Context, unread []*entry, meter *meter) {
	for _, e := range unread {
		meter.total.Add(e.size)
	}
	var next atomic.Int64
	var busy sync.WaitGroup
	for range min(workers(), len(unread)) {
		busy.Go(func() {
			buffer := make([]byte, readSize)
			for i := next.Add(1) - 1; i < int64(len(unread)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				if err := hash(ctx, unread[i], buffer, meter); err != nil {
					unread[i].problem = cause(err)
				}
			}
		})
	}
	busy.Wait()
}

// hash reads no more than the size that the walk saw, so a file that keeps growing cannot hold it up.
func hash(ctx context.Context, e *entry, buffer []byte, meter *meter) error {
	file, err := openSource(e.path)
	if err != nil {
		return err
	}
	defer file.Close()
	digest := sha256.New()
	for left := e.size; left > 0 && ctx.Err() == nil; {
		n, err := file.Read(buffer[:min(left, int64(len(buffer)))])
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if n == 0 {
			break
		}
		digest.Write(buffer[:n])
		meter.read.Add(int64(n))
		left -= int64(n)
	}
	e.value = hex.EncodeToString(digest.Sum(buffer[:0]))
	return nil
}
