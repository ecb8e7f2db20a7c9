package journal

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/text/plain"
)

// Distinct drops the records that overlapping exports repeat. A finding stays dismissed if any copy says so.
func Distinct(records []Record) []Record {
	var distinct []Record
	index := map[string]int{}
	for _, record := range records {
		identity := []string{record.Time.UTC().String(), string(record.Kind), record.Project, record.Agent,
			record.Session, record.Turn, record.Tool, record.Target, record.Reason, strconv.Itoa(len(record.Findings))}
		for _, finding := range record.Findings {
			identity = append(identity, finding.ID)
		}
		key := strings.Join(identity, "\x00")
		at, repeated := index[key]
		if !repeated {
			index[key], distinct = len(distinct), append(distinct, record)
			continue
		}
		for i, finding := range record.Findings {
			if finding.isDismissed() && i < len(distinct[at].Findings) {
				distinct[at].Findings[i] = finding
			}
		}
	}
	return distinct
}

// oldestFirst orders records by time, and a send-back before the outcome that bears the same time.
func oldestFirst(records []Record) []Record {
	return slices.SortedStableFunc(slices.Values(records), func(a, b Record) int {
		if order := a.Time.Compare(b.Time); order != 0 || (a.Kind == SendBack) == (b.Kind == SendBack) {
			return order
		}
		if a.Kind == SendBack {
			return -1
		}
		return 1
	})
}

// Export writes one record a line, the newest first.
func Export(w io.Writer, records []Record) error {
	out := bufio.NewWriter(w)
	for _, record := range slices.Backward(oldestFirst(records)) {
		if err := plain.WriteJSON(out, record, ""); err != nil {
			return err
		}
	}
	return out.Flush()
}
