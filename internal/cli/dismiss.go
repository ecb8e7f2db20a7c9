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

var (
	dismissSummary     = locale.T("Mark a finding as a false alarm", "將發現項目標為誤報並忽略", "将发现项标为误报并忽略")
	dismissReasonUsage = locale.T("`TEXT` that says why it is a false alarm", "以 `TEXT` 說明為何是誤報", "用 `TEXT` 说明为何是误报")
	dismissSharedUsage = locale.T("for the whole team, in "+config.ProjectFile, "寫入 "+config.ProjectFile+"，全團隊適用", "写入 "+config.ProjectFile+"，全团队适用")
	dismissUndoUsage   = locale.T("take the dismissal back", "取消忽略", "取消忽略")

	dismissedPrivately = locale.T("Dismissed %s, for you in this project. To undo: onscope dismiss %[1]s --undo",
		"已忽略 %s，只對你在這個專案生效。若要取消：onscope dismiss %[1]s --undo", "已忽略 %s，只对你在这个项目生效。若要取消：onscope dismiss %[1]s --undo")
	dismissedForTeam = locale.T("Dismissed %s in "+config.ProjectFile+". Commit it; pull requests honour it once it is on their base. To undo: onscope dismiss %[1]s --shared --undo",
		"已在 "+config.ProjectFile+" 忽略 %s。請提交這個檔案，合併進基底分支後才會對 pull request 生效。若要取消：onscope dismiss %[1]s --shared --undo",
		"已在 "+config.ProjectFile+" 忽略 %s。请提交这个文件，合并进基础分支后才会对 pull request 生效。若要取消：onscope dismiss %[1]s --shared --undo")
	dismissCoversLater = locale.T("The same sentence will now pass this rule in every later message, too.",
		"之後的訊息若出現同一句話，這條規則也會放行。", "之后的消息若出现同一句话，这条规则也会放行。")
	dismissUndone  = locale.T("Took back the dismissal of %s.", "已取消忽略 %s。", "已取消忽略 %s。")
	dismissUnknown = locale.T(
		"Neither the journal nor the working tree has a finding with this id, so only the id is stored, without its "+
			"rule, place or quote. That is expected if it came from CI, a range of commits or scan; otherwise look for a typo.",
		"日誌和工作目錄中都沒有這個 id 的發現，因此只存了 id，沒有規則、位置與引文。"+
			"若它來自 CI、一段 commit 範圍或 scan，這是正常的；否則請檢查是否打錯。",
		"日志和工作目录中都没有这个 id 的发现项，因此只保存了 id，没有规则、位置与引文。"+
			"若它来自 CI、一段 commit 范围或 scan，这是正常的；否则请检查是否输错。")
	dismissNotInCI = locale.T("CI does not see this. In a pull request, write in its description: onscope-dispute: %s REASON",
		"CI 看不到這項設定。若是 pull request，請在說明中寫上：onscope-dispute: %s REASON",
		"CI 看不到这项设置。若是 pull request，请在说明中写上：onscope-dispute: %s REASON")
	dismissedElsewhere = locale.T("%s is still dismissed; take that back with: onscope dismiss %[1]s %s",
		"%s 仍被忽略，若要取消：onscope dismiss %[1]s %s", "%s 仍被忽略，若要取消：onscope dismiss %[1]s %s")
	notDismissed = locale.T("%s is not dismissed; `onscope log --summary` lists what is",
		"%s 並未被忽略；可用 `onscope log --summary` 查看忽略清單", "%s 并未被忽略；可用 `onscope log --summary` 查看忽略列表")
	ambiguousID       = locale.T("%s is the start of several ids (%s); give one in full", "有多個 id 以 %s 開頭（%s），請給出完整的 id", "有多个 id 以 %s 开头（%s），请给出完整的 id")
	longDismissReason = locale.T("--reason is longer than %d characters; shorten it", "--reason 超過 %d 個字元，請縮短", "--reason 超过 %d 个字符，请缩短")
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
		Use: "dismiss ID [--reason TEXT] [--shared] [--undo]", Short: a.say(dismissSummary), Args: cobra.RangeArgs(1, 2),
		Example: "  onscope dismiss 3f9a1c --reason \"a test double\"\n  onscope dismiss 3f9a1c --shared\n  onscope dismiss 3f9a1c --undo",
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

// loggedFindings returns the project's findings whose id starts so. The journal only adds detail here, so its errors do not count.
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
