package snapshot

import "onscope/internal/text/locale"

// The texts of change.go.
var (
	addedLine    = locale.T("added     %s", "新增  %s", "新增  %s")
	removedLine  = locale.T("removed   %s", "刪除  %s", "删除  %s")
	modifiedLine = locale.T("modified  %s", "修改  %s", "修改  %s")
	replacedLine = locale.T("replaced  %s", "取代  %s", "替换  %s")
	modeLine     = locale.T("mode      %s", "權限  %s", "权限  %s")
	ownerLine    = locale.T("owner     %s", "擁有者  %s", "所有者  %s")
	touchedLine  = locale.T("touched   %s (its change time moved; the content was not compared)",
		"異動  %s（變更時間不同，內容未比對）", "变动  %s（更改时间不同，内容未比对）")
	fromTo       = locale.T("%s (%s → %s)", "%s（%s → %s）", "%s（%s → %s）")
	inRepository = locale.T("%s in %s", "%[2]s 的 %[1]s", "%[2]s 的 %[1]s")
	verbatim     = locale.T("%s", "%s", "%s")
	headName     = locale.T("git HEAD", "git HEAD", "git HEAD")
	refName      = locale.T("git ref %s", "git 參照 %s", "git 引用 %s")
	stashName    = locale.T("git stash %.12s", "git stash %.12s", "git stash %.12s")
	indexName    = locale.T("git index entry %s", "git 索引項目 %s", "git 索引条目 %s")
	fileWord     = locale.T("file", "檔案", "文件")
	folderWord   = locale.T("folder", "資料夾", "文件夹")
	linkWord     = locale.T("link", "連結", "链接")
	specialWord  = locale.T("special file", "特殊檔案", "特殊文件")
)

// The texts of file.go.
var (
	cannotLoad = locale.T("cannot read the snapshot %s: %v", "無法讀取快照 %s：%v", "无法读取快照 %s：%v")
	cannotSave = locale.T("cannot write the snapshot %s: %v", "無法寫入快照 %s：%v", "无法写入快照 %s：%v")
	foreign    = locale.T(
		"it was not written by `onscope snapshot save`",
		"這不是 `onscope snapshot save` 寫出的檔案",
		"这不是 `onscope snapshot save` 写出的文件")
	otherVersion = locale.T(
		"it has format version %.20q; a newer onscope can read it",
		"它的格式版本是 %.20q，請改用較新的 onscope",
		"它的格式版本是 %.20q，请改用较新的 onscope")
	damaged = locale.T("it is cut short or was altered, so it proves nothing; save a new one",
		"檔案不完整或遭到修改，無法作為證據；請重新儲存", "文件不完整或被修改过，无法作为证据；请重新保存")
	occupied = locale.T(
		"%s exists and is not a snapshot; choose another name",
		"%s 已存在且不是快照，請換個檔名",
		"%s 已存在且不是快照，请换个文件名")
	tooLarge = locale.T(
		"it would exceed the limit of %d MiB; take snapshots of fewer folders",
		"大小會超過 %d MiB 的上限，請減少資料夾",
		"大小会超过 %d MiB 的上限，请减少文件夹")
)

// The texts of progress.go.
var (
	listing = locale.T("listing files: %d so far", "正在列出檔案：目前 %d 個", "正在列出文件：目前 %d 个")
	reading = locale.T("reading files: %d of %d MiB", "正在讀取檔案：%d / %d MiB", "正在读取文件：%d / %d MiB")
)

// The texts of scope.go.
var (
	gapLine    = locale.T("not covered  %s: %s", "未涵蓋  %s：%s", "未涵盖  %s：%s")
	sparseFile = locale.T(
		"a sparse file with over %d GiB of holes, compared by size and change time only",
		"稀疏檔案的空洞超過 %d GiB，只比對大小與變更時間",
		"稀疏文件的空洞超过 %d GiB，只比对大小和更改时间")
	unreadFile    = locale.T("its content could not be read (%s)", "無法讀取內容（%s）", "无法读取内容（%s）")
	unreadGitData = locale.T(
		"HEAD, refs, stash and index could not be read (%s)",
		"無法讀取 HEAD、參照、stash 與索引（%s）",
		"无法读取 HEAD、引用、stash 和索引（%s）")
	scopeStatement = locale.T(
		"Scope: %s (files: %d, folders: %d), untracked and ignored files included: %s, modes, "+
			"owners and link targets.%s%s "+
			"Nothing is claimed beyond this: not other folders, the network, or a change that was undone in between.",
		"範圍：%s（檔案 %d 個、資料夾 %d 個），含未追蹤與被忽略的檔案：%s、權限、擁有者與連結目標。%s%s"+
			"除此之外一概不做保證：不含其他資料夾、網路，也不含期間改了又復原的變更。",
		"范围：%s（文件 %d 个、文件夹 %d 个），含未跟踪和被忽略的文件：%s、权限、所有者和链接目标。%s%s"+
			"除此之外一概不作保证：不含其他文件夹、网络，也不含期间改了又还原的更改。")
	byStat = locale.T(
		"size and change time (content was not hashed)",
		"大小與變更時間（未計算內容雜湊）",
		"大小和更改时间（未计算内容哈希）")
	byHash = locale.T(
		"content by SHA-256 (read again only where size and change time cannot vouch for it)",
		"內容的 SHA-256（大小與變更時間不足以證明時才重新讀取）",
		"内容的 SHA-256（大小和更改时间不足以证明时才重新读取）")
	byRehash = locale.T(
		"content by SHA-256 (all read again)", "內容的 SHA-256（全部重新讀取）", "内容的 SHA-256（全部重新读取）")
	gitScope = locale.T(
		" Git (repositories: %d): HEAD, refs, stash, index entries, config and hooks, but not objects or reflogs.",
		"Git（儲存庫 %d 個）：HEAD、參照、stash、索引項目、設定與 hook，不含物件與 reflog。",
		"Git（仓库 %d 个）：HEAD、引用、stash、索引条目、配置和 hook，不含对象和 reflog。")
	leftOut = locale.T(" Left out: %s.", "已排除：%s。", "已排除：%s。")
)

// The texts of snapshot.go.
var (
	noPaths = locale.T(
		"name at least one folder or file", "請至少指定一個資料夾或檔案", "请至少指定一个文件夹或文件")
	missingRoot = locale.T("cannot take a snapshot of %s: %v", "無法為 %s 建立快照：%v", "无法为 %s 创建快照：%v")
)
