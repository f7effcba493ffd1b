package remotestate

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/funcs"
)

// awsConfig returns the SDK's configuration for the s3 backend, with the identity that is to read the
// state. What the settings leave open, the SDK takes from the agent's environment and files.
func awsConfig(ctx context.Context, r request) (aws.Config, error) {
	options, err := loadOptions(r)
	if err != nil {
		return aws.Config{}, err
	}
	loaded, err := config.LoadDefaultConfig(ctx, func(o *config.LoadOptions) error {
		*o = options
		return nil
	})
	if err != nil {
		return aws.Config{}, err
	}
	if role := r.textOr("assume_role.role_arn", r.text("role_arn")); role != "" {
		loaded.Credentials = aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(stsClient(loaded, r.settings), role, r.describeSession))
	}
	return loaded, checkAccount(ctx, loaded, r.settings)
}

func loadOptions(r request) (config.LoadOptions, error) {
	options := config.LoadOptions{
		Region:              r.text("region"),
		SharedConfigProfile: r.text("profile"),
		RetryMaxAttempts:    r.numberOr("max_retries", 5),
		HTTPClient: awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
			t.DisableKeepAlives = true // a connection that is kept would be a goroutine without an owner
			t.TLSClientConfig.InsecureSkipVerify = r.flag("insecure")
		}),
	}
	if id, secret := r.text("access_key"), r.text("secret_key"); id != "" && secret != "" {
		options.Credentials = credentials.NewStaticCredentialsProvider(id, secret, r.text("token"))
	} else if id != "" || secret != "" {
		return options, errors.New(`"access_key" and "secret_key" must be set together`)
	}
	if name := r.text("shared_credentials_file"); name != "" {
		options.SharedCredentialsFiles = []string{funcs.Locate(r.workDir, name)}
	}
	for _, name := range r.texts("shared_credentials_files") {
		options.SharedCredentialsFiles = append(options.SharedCredentialsFiles, funcs.Locate(r.workDir, name))
	}
	for _, name := range r.texts("shared_config_files") {
		options.SharedConfigFiles = append(options.SharedConfigFiles, funcs.Locate(r.workDir, name))
	}
	if name := r.text("custom_ca_bundle"); name != "" {
		bundle, err := os.ReadFile(funcs.Locate(r.workDir, name))
		if err != nil {
			return options, errors.Annotate(err, `"custom_ca_bundle"`)
		}
		options.CustomCABundle = bytes.NewReader(bundle)
	}
	if r.flag("skip_metadata_api_check") {
		options.EC2IMDSClientEnableState = imds.ClientDisabled
	}
	if r.flag("use_dualstack_endpoint") {
		options.UseDualStackEndpoint = aws.DualStackEndpointStateEnabled
	}
	if r.flag("use_fips_endpoint") {
		options.UseFIPSEndpoint = aws.FIPSEndpointStateEnabled
	}
	return options, nil
}

// overrideEndpoint replaces the endpoint that the SDK has found, if another is given. As in OpenTofu,
// one with no scheme uses https.
func overrideEndpoint(endpoint **string, given string) {
	if strings.Contains(given, "://") {
		*endpoint = &given
	} else if given != "" {
		*endpoint = new("https://" + given)
	}
}

func stsClient(loaded aws.Config, s settings) *sts.Client {
	return sts.NewFromConfig(loaded, func(o *sts.Options) {
		overrideEndpoint(&o.BaseEndpoint, s.textOr("endpoints.sts", s.text("sts_endpoint")))
		o.Region = cmp.Or(s.text("sts_region"), o.Region)
	})
}

// describeSession fills in the options of an assumed role, from assume_role or from the older arguments.
func (s settings) describeSession(o *stscreds.AssumeRoleOptions) {
	spelling := func(name, older string) string {
		if s.has("assume_role.role_arn") {
			return "assume_role." + name
		}
		return older
	}
	o.RoleSessionName = s.text(spelling("session_name", "session_name"))
	o.TransitiveTagKeys = s.texts(spelling("transitive_tag_keys", "assume_role_transitive_tag_keys"))
	if id := s.text(spelling("external_id", "external_id")); id != "" {
		o.ExternalID = &id
	}
	if policy := strings.TrimSpace(s.text(spelling("policy", "assume_role_policy"))); policy != "" {
		o.Policy = &policy
	}
	for _, arn := range s.texts(spelling("policy_arns", "assume_role_policy_arns")) {
		o.PolicyARNs = append(o.PolicyARNs, types.PolicyDescriptorType{Arn: &arn})
	}
	for key, value := range s.textsByKey(spelling("tags", "assume_role_tags")) {
		o.Tags = append(o.Tags, types.Tag{Key: &key, Value: &value})
	}
}

// checkAccount refuses an identity whose account the settings rule out.
func checkAccount(ctx context.Context, loaded aws.Config, s settings) error {
	allowed, forbidden := s.texts("allowed_account_ids"), s.texts("forbidden_account_ids")
	if len(allowed)+len(forbidden) == 0 {
		return nil
	}
	identity, err := stsClient(loaded, s).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return errors.Annotate(err, "finding the AWS account")
	}
	switch account := aws.ToString(identity.Account); {
	case slices.Contains(forbidden, account):
		return errors.Errorf(`the AWS account %s is in "forbidden_account_ids"`, account)
	case len(allowed) > 0 && !slices.Contains(allowed, account):
		return errors.Errorf(`the AWS account %s is not in "allowed_account_ids"`, account)
	}
	return nil
}
