package files

import "onscope/internal/text/locale"

// The texts of read.go.
var (
	tooLarge = locale.T("%s is larger than the limit of %d KiB; give a smaller file",
		"%s 超過 %d KiB 的上限，請改用較小的檔案", "%s 超过 %d KiB 的上限，请改用较小的文件")
	notUTF8 = locale.T("%s:%d: this line is not UTF-8, so it would be misread; save the file as UTF-8",
		"%s:%d: 這一行不是 UTF-8（可能是 Big5），內容會被誤讀；請將檔案另存為 UTF-8",
		"%s:%d: 这一行不是 UTF-8（可能是 GBK），内容会被误读；请将文件另存为 UTF-8")
	notRegular = locale.T("%s is not a regular file", "%s 不是一般檔案", "%s 不是普通文件")
)
