package fetch

import (
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/juju/errors"
)

// WithoutAWSKeys returns an error of the AWS SDK, or nil, as it may be shown. The SDK quotes what a
// credential_process printed if it cannot read that, and keys may be in it.
func WithoutAWSKeys(err error) error {
	if errors.HasType[*processcreds.ProviderError](err) {
		return errors.New("the credential_process of the AWS profile failed, or printed no valid credentials")
	}
	return err
}
