package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/store/dismissal"
	"onscope/internal/store/journal"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// These are in characters.
const (
	maxDismissReason = 2000
	maxDismissQuote  = 300
)

func init() { register((*app).dismissCommand) }

// dismissRequest is one use of the command. Its JSON form is the result.
type dismissRequest struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Reason  string `json:"reason,omitempty"`
	Shared  bool   `json:"shared"`
	Undo    bool   `json:"undone"`
	// Rule, Place and Quote are set if the finding is known.
	Rule  string `json:"rule,omitempty"`
	Place string `json:"place,omitempty"`
	Quote string `json:"quote,omitempty"`

	finding  work.Finding
	stateDir string
	// store is the one to edit, and other the one that the flags did not choose.
	store, other dismissal.Store
}

func (a *app) dismissCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dismiss ID [--reason TEXT] [--shared] [--undo]",
		Short: a.say(dismissSummary),
		Args:  cobra.RangeArgs(1, 2),
		Example: "  onscope dismiss 3f9a1c --reason \"a test double\"\n" +
			"  onscope dismiss 3f9a1c --shared\n" +
			"  onscope dismiss 3f9a1c --undo",
	}
	request := dismissRequest{Version: dismissal.Version}
	cmd.Flags().StringVar(&request.Reason, "reason", "", a.say(dismissReasonUsage))
	cmd.Flags().BoolVar(&request.Shared, "shared", false, a.say(dismissSharedUsage))
	cmd.Flags().BoolVar(&request.Undo, "undo", false, a.say(dismissUndoUsage))
	out := a.outputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// A pasted [code/stub 3f9a1c] arrives as two arguments.
		if err := a.prepareDismissal(&request, strings.Join(args, " ")); err != nil {
			return err
		}
		if !request.Undo {
			if err := a.identify(cmd.Context(), &request); err != nil {
				return err
			}
		}
		unlock, err := dismissal.Lock(cmd.Context(), request.stateDir)
		if err != nil {
			return err
		}
		defer unlock()
		act := a.dismiss
		if request.Undo {
			act = a.undoDismissal
		}
		lines, err := act(&request)
		if err != nil {
			return err
		}
		return out.write(func(w io.Writer, style report.Style) error {
			if style.Format == report.JSON {
				return report.WriteJSON(w, request)
			}
			_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
			return err
		})
	}
	return cmd
}

func (a *app) prepareDismissal(r *dismissRequest, id string) (err error) {
	if r.ID, err = dismissal.ParseID(id); err != nil {
		return err
	}
	if r.Reason = plain.Squeeze(r.Reason); utf8.RuneCountInString(r.Reason) > maxDismissReason {
		return longDismissReason.With(maxDismissReason)
	}
	if r.stateDir, err = userdirs.State(); err != nil {
		return err
	}
	r.store = dismissal.PrivateStore{StateDir: r.stateDir, Project: a.project()}
	r.other = dismissal.SharedStore{Path: filepath.Join(a.projectRoot, config.ProjectFile)}
	if r.Shared {
		r.store, r.other = r.other, r.store
	}
	return nil
}

// dismiss stores the id with what is known of its finding. Doing it again changes only the reason.
func (a *app) dismiss(r *dismissRequest) (lines []string, err error) {
	stored, err := r.store.List()
	if err != nil {
		return nil, err
	}
	var earlier config.Dismissal
	if matches := dismissal.Matching(stored, r.ID); len(matches) == 1 {
		earlier = matches[0]
	}
	if !strings.HasPrefix(r.ID, earlier.ID) {
		// The stored id is longer, and may be that of another finding with the same start.
		earlier = config.Dismissal{ID: earlier.ID, Reason: earlier.Reason}
	}
	entry := earlier
	if entry.ID == "" || !strings.HasPrefix(r.ID, entry.ID) {
		entry.ID = r.ID
	}
	entry.Reason = cmp.Or(r.Reason, earlier.Reason)
	if r.Rule != "" {
		entry.Rule = r.Rule
		entry.Place = r.Place
		entry.Quote = r.Quote
	}
	if entry != earlier {
		err = r.store.Replace(cmp.Or(earlier.ID, r.ID), entry)
	}
	return a.describeDismissal(r), err
}

func (a *app) describeDismissal(r *dismissRequest) []string {
	lines := []string{a.say(dismissedPrivately, r.ID)}
	if r.Shared {
		lines = []string{a.say(dismissedForTeam, r.ID)}
	}
	f := r.finding
	if r.Rule == "" {
		lines = append(lines, a.say(dismissUnknown))
	} else {
		lines = append(lines, "  "+report.Place(f, a.locale)+"  "+plain.Line(f.Message+"  ["+f.Rule+"]"))
	}
	if r.Rule != "" && f.Path == "" && f.Requirement == "" {
		lines = append(lines, a.say(dismissCoversLater))
	}
	if r.Rule == "" && !r.Shared {
		lines = append(lines, a.say(dismissNotInCI, r.ID))
	}
	return lines
}

// identify looks for the finding in the journal, and then in what `onscope check` would print now.
func (a *app) identify(ctx context.Context, r *dismissRequest) error {
	known := a.loggedFindings(r.stateDir, r.ID)
	isLogged := len(known) > 0
	if !isLogged {
		// Like the journal, this only adds detail.
		current, _ := (&checkCommand{app: a}).judge(ctx)
		for _, f := range current.Findings {
			if strings.HasPrefix(f.ID, r.ID) {
				known[f.ID] = f
			}
		}
	}
	ids := slices.Sorted(maps.Keys(known))
	if len(ids) > 1 {
		return ambiguousID.With(r.ID, strings.Join(ids, ", "))
	}
	if len(ids) == 0 {
		return nil
	}
	r.finding = known[ids[0]]
	if isLogged {
		r.ID = r.finding.ID
	}
	r.Rule = r.finding.Rule
	r.Place = report.Place(r.finding, a.locale)
	r.Quote = secret.Scrub(plain.Squeeze(r.finding.Quote), maxDismissQuote)
	return nil
}

// loggedFindings returns the project's findings whose id starts so.
// The journal only adds detail here, so its errors do not count.
func (a *app) loggedFindings(stateDir, start string) map[string]work.Finding {
	var log journal.Log
	defer log.Close()
	_ = log.ReadProject(stateDir, a.project())
	found := map[string]work.Finding{}
	for record := range log.Records() {
		for _, finding := range record.Findings {
			if strings.HasPrefix(finding.ID, start) {
				found[finding.ID] = finding.Finding
			}
		}
	}
	return found
}

func (a *app) undoDismissal(r *dismissRequest) (lines []string, err error) {
	stored, err := r.store.List()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, match := range dismissal.Matching(stored, r.ID) {
		ids = append(ids, match.ID)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	var remains locale.Message
	if others, _ := r.other.List(); len(dismissal.Matching(others, r.ID)) > 0 {
		if remains = dismissedElsewhere.With(r.ID, "--shared --undo"); r.Shared {
			remains = dismissedElsewhere.With(r.ID, "--undo")
		}
	}
	switch {
	case len(ids) == 0 && remains.IsZero():
		return nil, notDismissed.With(r.ID)
	case len(ids) == 0:
		return nil, remains
	case slices.ContainsFunc(ids, func(id string) bool { return !strings.HasPrefix(ids[len(ids)-1], id) }):
		return nil, ambiguousID.With(r.ID, strings.Join(ids, ", "))
	}
	for _, id := range ids {
		if err := r.store.Replace(id); err != nil {
			return nil, err
		}
	}
	if lines = []string{a.say(dismissUndone, r.ID)}; !remains.IsZero() {
		lines = append(lines, remains.In(a.locale))
	}
	return lines, nil
}
