//go:build cloud

package cloud

import (
	"net/http"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/browser"
)

func TestAnOperatorDecidesAboutAWSResourcesInTheConsole(t *testing.T) {
	takeTurn(t)
	aws := newAccount(t)
	s := newStack(t, aws.env())
	site := strings.ReplaceAll(bucketSite, "the-ledger", "the-consoles-ledger") // all accounts share the names of buckets
	s.release(site)
	s.release(site + `
resource "aws_ssm_parameter" "password" {
  name  = "/shop/password"
  type  = "SecureString"
  value = "correct-horse"
}`)
	s.Run("env", "set", "drift=report")
	photos, b := s.output("photos"), browser.New(t)
	b.Open(strings.TrimSpace(s.Run("console", "-e", "default")))

	t.Log("drift is shown, read again and undone")
	aws.setParameter("/shop/photos", "by-hand")
	b.Use("button", "Check all")
	b.Use("a", "Review drift")
	b.See(".preview", `− insecure_value = "by-hand"`, `+ insecure_value = "`+photos+`"`)
	aws.setParameter("/shop/photos", "once-more")
	b.Use("button", "Read again")
	b.See(".preview", `"once-more"`)
	b.Use("button", "Undo drift")
	b.See("main", "Nothing has drifted")
	s.awaitDeployed()
	contains(t, aws.parameter("/shop/photos"), photos)

	t.Log("a rollback shows its destroy, and no secret")
	b.Press("gl")
	b.Use("#release-1 a")
	b.Use("button", "Plan a rollback")
	b.See("#plan", "1 to destroy", "aws_ssm_parameter.password", "(sensitive)")
	lacks(t, b.Text("main"), "correct-horse")
	b.Screenshot("aws-rollback")
	writes := aws.watchWrites()
	b.Use("button", "Approve")
	b.See("#standing", "Release 3")
	s.Eventually("the parameter is destroyed", func() bool { return len(writes()) > 0 })
	s.awaitDeployed()
	same(t, "the writes", writes(), []string{"DeleteParameter"})

	t.Log("a bucket that is gone is made again once that is approved")
	s.Run("env", "set", "drift=repair")
	aws.rest("s3", http.MethodDelete, "/"+photos, "").must(t)
	b.Press("go")
	b.Use("button", "Check all")
	b.Use("a", "Review what is held")
	b.See("li.card", "aws_s3_bucket.photos", "is gone", "It would be created", `+ bucket_prefix = "photos-"`)
	b.Screenshot("aws-held")
	b.Use("button", "Approve")
	b.See("main", "Nothing is held")
	s.awaitDeployed()
	same(t, "whether the new bucket exists", aws.hasBucket(s.output("photos")), true)
}
