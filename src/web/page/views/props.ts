import type { Review } from '../review.js';
import type { Workspace } from '../workspace.js';

export interface PageProps {
  readonly workspace: Workspace;
}

export interface ReviewProps extends PageProps {
  readonly review: Review;
}
