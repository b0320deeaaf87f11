/** Why something was not done, beside the control that asked for it. */
export function ErrorLine({ message }: { message: string | null | undefined | false }) {
  if (!message) return null;
  return (
    <p class="notice error" role="alert">
      {message}
    </p>
  );
}
